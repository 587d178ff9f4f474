"""Django's messages that its own Vietnamese lacks. Naming them puts them in our catalogue."""

from django.utils.translation import gettext_noop, ngettext_lazy

ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)
gettext_noop("Null characters are not allowed.")
gettext_noop("“%(pk)s” is not a valid value.")
gettext_noop(
    "ManagementForm data is missing or has been tampered with. Missing fields: %(field_names)s."
    " You may need to file a bug report if the issue persists."
)
ngettext_lazy("Please submit at most %(num)d form.", "Please submit at most %(num)d forms.")
ngettext_lazy("Please submit at least %(num)d form.", "Please submit at least %(num)d forms.")
