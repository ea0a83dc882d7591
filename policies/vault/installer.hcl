# For the person who restores one project's backup into another, or destroys a project. It can unwrap every
# project's data key, so give it to few people, on short-lived tokens.

path "$transit/decrypt/+" { capabilities = ["update"] }
path "$transit/keys/+" { capabilities = ["read", "delete"] }
path "$transit/keys/+/config" {
  capabilities       = ["update"]
  allowed_parameters = { "deletion_allowed" = [] }
}
path "$anchors/metadata/*" { capabilities = ["delete"] }
