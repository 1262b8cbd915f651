"""The dice language: `notation` reads it, `exact` counts its rolls and `sampler` rolls them."""
