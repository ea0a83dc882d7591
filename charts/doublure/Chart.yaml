apiVersion: v2
name: doublure
description: Runs coding agents behind a proxy that swaps private identifiers for surrogates.
type: application
version: 0.1.0
appVersion: 0.1.0
# Native sidecars, and ValidatingAdmissionPolicy as v1.
kubeVersion: ">=1.30.0-0"
