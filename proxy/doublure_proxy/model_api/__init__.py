"""The model API proxy.

A request is cut into `parts`. One that is in the `history` goes out as it did before; any other is read by the
`walker` against the `table`, and masked. `masking` does these in order, `restoring` and `streaming` undo them in the
reply, and `relay` and `app` hold the network I/O.
"""
