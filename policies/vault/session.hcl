# For a session's proxy. Vault fills in the namespace and the account that logged in, so one policy
# confines every session to its own key. `doublure vault setup` fills in the mounts.

path "$transit/encrypt/$namespace.$account" { capabilities = ["update"] }
path "$transit/decrypt/$namespace.$account" { capabilities = ["update"] }
path "$transit/keys/$namespace.$account" { capabilities = ["read"] }
path "$transit/keys/$namespace.$account/rotate" { capabilities = ["update"] }

# The head of its access log. It can add a version, and delete none.
path "$anchors/data/$namespace.$account" { capabilities = ["create", "update", "read"] }

# Tokens for the destinations of its namespace.
path "$credentials/$namespace/*" { capabilities = ["read"] }
