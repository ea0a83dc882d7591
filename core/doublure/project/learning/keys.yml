# The keys and column headings whose values are learnt, by class, with case, separators and a plural's s dropped.
# Nothing else is taken from a document, so no key that is invented tomorrow can bring in a secret.
host: >-
  host hostname fqdn server servername machine computer computername node nodename dns dnsname domain
  domainname zone zonename privatedns publicdns address endpoint readerendpoint url uri website tlsservername proxyurl
  ansiblehost ansiblesshhost records aliases subjectalternativenames hote serveur
ip: >-
  ip ipaddress ipaddresses ipv4 ipv6 ipv4address ipv6address ipv6addresses privateip publicip
  privateipaddress publicipaddress networkip natip cidr cidrblock ipv6cidrblock ipcidrrange addressprefixes
  addressspace subnet adresseip
email: email emailaddress mail workemail contactemail courriel userprincipalname
user: user username login account accountname ansibleuser ansiblesshuser remoteuser adminusername masterusername
person: >-
  person fullname firstname lastname surname givenname familyname employee employeename contact contactname owner
  manager author assignee nom prenom
organisation: organisation organization org company companyname customer customername client vendor supplier tenant
project: project projectid projectname resourcegroupname
bucket: bucket bucketname storageaccountname
cluster: cluster clustername clusteridentifier
namespace: namespace
repository: repository repo repourl sshcloneurl httpcloneurl
cloud-id: accountid ownerid subscriptionid tenantid projectnumber
resource: resource identifier dbname database functionname
phone: phone phonenumber telephone mobile
