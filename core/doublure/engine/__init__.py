"""Masks and restores: it joins recognisers, policy, surrogates and store."""
