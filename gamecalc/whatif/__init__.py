"""What-if tools. They know a calculator only by its declaration."""
