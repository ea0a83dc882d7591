"""The privacy report: what a provider can still learn of one project. It holds counts, and no real value."""
