"""What Doublure's services share: who is calling, certificates and request bodies. No web library."""
