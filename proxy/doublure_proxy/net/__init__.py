"""Sockets and HTTP/1.1 connections, as the forward proxy and the gateway both use them."""
