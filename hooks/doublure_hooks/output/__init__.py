"""What is left to see of a secret once a pipeline has filtered it. A form that is not known is taken to show it."""
