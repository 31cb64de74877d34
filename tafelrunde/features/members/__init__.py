"""Who the members are: accounts made by the operator, invitations, scripts, and last visits."""

from tafelrunde.admin.registry import AdminCommand, register

register(
    AdminCommand(
        "accounts [FILTER] [--all]",
        "features.members.admin.list_accounts",
        "List the accounts.",
        "FILTER is the beginning of a name. Without --all the list ends after 100.",
        logged=False,
    ),
    AdminCommand(
        "create NAME",
        "features.members.admin.create",
        "Make an account, also where players cannot.",
        "Its password is taken as by 'password'.",
        takes_password=True,
    ),
    AdminCommand(
        "invite [COUNT|cancel]",
        "features.members.admin.invite",
        "Print codes, each of which lets someone make one account.",
        "A code lasts 30 days. 'invite cancel' withdraws all that are unused.",
    ),
    AdminCommand(
        "tell NAME TEXT",
        "features.members.admin.tell",
        "Say something to one player.",
        "An account that is away reads it at its next login.",
        free_text=True,
    ),
)
