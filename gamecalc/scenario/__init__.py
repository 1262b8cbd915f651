"""What users keep: share links and scenario files. Both must open in every later release."""
