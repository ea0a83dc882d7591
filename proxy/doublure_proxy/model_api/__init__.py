"""The model API proxy.

A `dialect` holds all that is particular to one API, and cuts a request into `parts`. A part that is in the `history`
goes out as it did before; any other is read by the `walker` against the dialect's table, and masked (`newtext`).
`masking` does these in order, `restoring` undoes them in the reply, and `relay` and `app` hold the network I/O.
"""
