"""Makes the default model's one trained file. Nothing here is installed or runs in the product: see README.md."""
