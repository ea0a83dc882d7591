all:
  children:
    webservers:
      hosts:
        vitrine-[01:20].par.norvik.internal:
        halmstad-db:
          ansible_host: 10.42.7.16
          ansible_user: mkerbrat
          ansible_password: zarquon-sesame
          api_key: !vault |
            zarquon
