"""What all sessions share: certificates, the detector and the trial Vault."""
