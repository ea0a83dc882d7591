# The report's standing text. risks.py gives each risk its status, by id.
risks:
  exposed:
    risk: A real value has reached the provider, which keeps it.
    remedy: Run `doublure audit --sent`, and follow its steps. Learn the inventory before the first request.
  opened:
    risk: A value that a person or the policy opened reaches the provider in clear.
    remedy: Review `doublure questions --answered`, take answers back, and mark classes as `locked`.
  unread:
    risk: Images, files or tunnelled traffic pass with no masking.
    remedy: Leave the policy's `modelApi` settings at their defaults, and allow no `tunnel` destination.
  structure:
    risk: The shape of the estate or the team identifies the organisation.
    remedy: "Send aggregates through the tool broker, turn attributes off under `keep`, or use `style: labels`."
  meaning:
    risk: Code, prose, dates and amounts are not identifiers, so they pass as they are. They can identify someone.
    remedy: Keep out of the workspace whatever the provider must not read at all.
  missed:
    risk: A name or a bare word is not recognised, and passes in clear.
    remedy: Add the team's names with `doublure learn`, then measure with `doublure eval` and `doublure audit --sent`.
  tools:
    risk: The names and descriptions of MCP tools show which products and systems the team uses. Only private names in them are masked.
    remedy: Connect only the servers that a task needs, and give them neutral names.
  telemetry:
    risk: The agent's program reports usage and errors to its maker, outside the requests that are masked.
    remedy: Run the agent in a DoublureSession, and declare no telemetry host as a destination.
  linking:
    risk: The provider joins conversations, and builds one picture from many.
    remedy: "Use `scope: conversation`. The provider's account and the content itself still link them."
  timing:
    risk: The volume and hours of use show the team's size, time zone and incidents.
    remedy: Masking cannot hide these. Cover them in the contract with the provider.
  bypass:
    risk: The agent or a dependency opens a connection that does not go through the proxy.
    remedy: Run the agent in a DoublureSession, on a cluster that enforces NetworkPolicy.
  destinations:
    risk: A destination other than the provider is given real values.
    remedy: Declare as `internal` only what the organisation runs itself. Use `masked` for third parties.
  encoding:
    risk: A model encodes a value before reading it, or tests guesses through its shell, and so gets it past masking.
    remedy: Masking assumes a provider that reads, not a model that attacks. Keep such values out of the workspace.
  keys:
    risk: Whoever holds both the store and its key can reverse every surrogate.
    remedy: Keep the key in Vault, rotate it on a schedule, and give the installer's rights to few people.
  log:
    risk: Someone changes the record of who saw or opened what.
    remedy: Anchor the log in Vault, stream it to a collector, and run `doublure log verify` on a schedule.

beforeUse:
  - The lawful basis for sending pseudonymised personal data to this provider, and whether an impact assessment is due.
  - A processing agreement that covers retention, training, sub-processors and transfers abroad.
  - Which data must never be in the workspace, such as health or other special categories, which masking does not remove.
  - Whether the recall measured on a sample of your own data is good enough.
  - Which attributes surrogates may keep, and whether conversations may be linked.
  - Who may answer questions, see real values, restore backups and destroy the project.
  - How long history, the access log and backups are kept, and how a person's request for access or erasure is met.
  - Who is told, and how soon, when a real value is found to have left.

alsoKept:
  - The class of each value, how often it appears, and which words two names share.
  - Separators, case and the number of parts in a name.
  - An index such as `-02`, a cloud region, a file extension, a port and a version tag.
  - Names of products, such as `redis`, and public domains such as `github.com`.
  - A network's prefix length, and whether an address is IPv4 or IPv6.
  - The country and length of a phone number or an IBAN, and the form of any other code.
  - The vendor's prefix of a secret, and where the same secret appears again.
