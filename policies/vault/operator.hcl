# For the operator. It makes each project's key, and deletes it when a session asks. It can decrypt nothing.

path "$transit/keys/+" { capabilities = ["create", "update", "read", "delete"] }
path "$transit/keys/+/config" {
  capabilities       = ["update"]
  allowed_parameters = { "deletion_allowed" = [] }
}
