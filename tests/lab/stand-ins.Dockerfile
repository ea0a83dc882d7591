# Stand-ins for public images, for a machine that reaches no registry. The programs in them are the real ones.

FROM scratch AS pause
COPY catatonit /pause
USER 65535:65535
ENTRYPOINT ["/pause", "-P"]

FROM scratch AS coredns
COPY coredns /coredns
ENTRYPOINT ["/coredns"]

FROM scratch AS kubectl
COPY kubectl /bin/kubectl

FROM scratch AS nodejs
COPY nodejs /usr/local

FROM scratch AS vault
COPY busybox /bin/busybox
RUN ["/bin/busybox", "--install", "-s", "/bin"]
RUN mkdir -p /etc /tmp /home/vault && chmod 1777 /tmp && echo 'vault:x:100:1000::/home/vault:/bin/sh' > /etc/passwd
COPY ld-linux-x86-64.so.2 /lib64/
COPY vault /bin/vault
ENV PATH=/bin
ENTRYPOINT ["vault"]

FROM scratch AS python
ADD debian.tar /
ENV PATH=/usr/local/bin:/usr/local/sbin:/usr/bin:/usr/sbin:/bin:/sbin LANG=C.UTF-8
