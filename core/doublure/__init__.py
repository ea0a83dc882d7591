"""The masking engine: recognisers, surrogates, policy, store and keys."""
