"""Destinations for clients that know no proxy, such as ssh and psql.

A declared name resolves to a loopback address of its own (`names`), where the proxy listens (`listeners`) and takes
each connection on through the gateway (`carrier`). It logs in for the agent (`postgres`), or signs for it (`signer`).
"""
