# What applies with no policy at all: every class is masked with believable surrogates,
# and nothing but the model provider can be reached.
style: plausible
scope: project
