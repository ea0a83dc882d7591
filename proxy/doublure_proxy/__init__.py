"""The model API proxy, the forward proxy, the gateway and the control socket."""
