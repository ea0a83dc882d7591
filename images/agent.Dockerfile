# Claude Code and a developer's usual tools. It holds nothing of Doublure. From the repository's root:
#   docker build --file images/agent.Dockerfile --tag localhost/doublure/agent:0.1.0 .

FROM registry.k8s.io/kubectl:v1.34.3 AS kubectl

# Not Debian's: Node's own fetch honours HTTPS_PROXY only in recent versions.
FROM docker.io/library/node:24-bookworm-slim AS nodejs

# The same Claude Code that the tests run: the SDK's wheel carries it, and constraints.txt pins that.
FROM docker.io/library/python:3.11-slim-bookworm AS claude
COPY constraints.txt /
RUN pip install --quiet --no-cache-dir --no-deps --no-compile -c /constraints.txt --target /sdk claude-agent-sdk uv==0.13.15

FROM docker.io/library/python:3.11-slim-bookworm AS agent
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
       ca-certificates catatonit curl file git jq less make nano patch procps ripgrep tmux unzip xz-utils \
       g++ gcc libc6-dev pkgconf gh openssh-client openssh-server postgresql-client rsync \
    && rm -rf /var/lib/apt/lists/* /etc/ssh/ssh_host_* \
    && groupadd --gid 1000 agent && useradd --uid 1000 --gid 1000 --create-home --shell /bin/bash agent \
    && install -d -o agent -g agent /workspace \
    && git config --system safe.directory '*' \
    && echo 'PATH=$PATH:$HOME/.local/bin' > /etc/profile.d/local-bin.sh
COPY --from=nodejs /usr/local /usr/local
COPY --from=kubectl /bin/kubectl /usr/local/bin/kubectl
COPY --from=claude /sdk/claude_agent_sdk/_bundled/claude /usr/local/bin/claude
COPY --from=claude /sdk/bin/uv /sdk/bin/uvx /usr/local/bin/
# The root is read-only, so pip and npm install into the home, and Claude Code must not update itself.
# uv cannot link from the home into the workspace, which is another mount. gh sends nothing unless it has a token,
# and the proxy puts the destination's own in the place of this one.
ENV HOME=/home/agent PATH=$PATH:/home/agent/.local/bin NPM_CONFIG_PREFIX=/home/agent/.local DISABLE_AUTOUPDATER=1 \
    LANG=C.UTF-8 SHELL=/bin/bash UV_LINK_MODE=copy GH_TOKEN=placeholder GH_ENTERPRISE_TOKEN=placeholder
USER 1000:1000
WORKDIR /workspace
ENTRYPOINT ["catatonit", "--"]
CMD ["sleep", "infinity"]
