"""What the proxy itself tells the model."""

# A conversation keeps the note that it began with, since a change would void its signed thinking and prompt cache.
# This is the note of a history that has none stored, as format 1 first had it, so it must not change.
FIRST_SYSTEM_NOTE = (
    "A privacy proxy stands between you and the user's tools. Host names, addresses, people, accounts and other "
    "private identifiers that you see are consistent stand-ins: copy them exactly, in answers and in tool calls, and "
    "they are turned back into the real ones. Never correct or invent one. A word that starts with withheld_secret_ "
    "is a reference to a secret that you cannot see, and is never turned back, so no tool call may hold one. To "
    "change a file that holds secrets, edit its other lines, and leave the lines with a reference out of the edit."
)
SYSTEM_NOTE = FIRST_SYSTEM_NOTE.replace(
    "invent one. ",
    "invent one. A stand-in's spelling, meaning, prefix and alphabetical order say nothing about the real name, so let "
    "a tool sort, match or compare them. ",
)

IMAGE = "[An image was withheld by the privacy proxy, which cannot mask it. Ask for its content as text.]"
DOCUMENT = "[A document was withheld by the privacy proxy, which could not mask it. Ask for its content as text.]"
ATTACHMENT = "[An attachment was withheld by the privacy proxy, which cannot mask it.]"
URL_SOURCE = "[A file given by its URL was withheld by the privacy proxy: its policy lets the provider fetch none.]"
UNREADABLE = "[A text was withheld by the privacy proxy, which failed to mask it.]"
TOO_MUCH = (
    "[This text was withheld by the privacy proxy: it is more than can be masked at once. Tell the user so, and read "
    "or ask for a smaller part of it at a time, with head, tail, grep or a range of lines.]"
)
TOO_MUCH_AGAIN = "[withheld]"
UNSIGNED = "[Earlier reasoning was withheld by the privacy proxy, which did not see the provider write it.]"

REFUSED_CALL = (
    "Doublure did not run this call: it holds a reference to a secret, which would be used or written in place of "
    "the real one. Nothing was changed. To change a file that holds secrets, edit its other lines, and leave the "
    "lines with a reference out of the edit. To use a secret, have the command read it from where it is kept."
)
UNSURE_CALL = (
    "Doublure did not run this call: it holds an address that you worked out or chose ({}), in a network whose "
    "stand-ins do not keep their offsets, so it would come back as the wrong address. Nothing was changed. Have a tool "
    "compute it from an address or a network that you were shown, for example with Python's ipaddress or Terraform's "
    "cidrsubnet, and use what it prints."
)
