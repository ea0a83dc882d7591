"""What a project keeps around its engine: questions, the access log, learning and what was sent."""
