"""Where each name that a release offered is now. `tables.forwarding` keeps the old ones alive."""

MOVED = {
    "moderation.actions:Warrant": "moderation.actions:AuditContext",
    "moderation.admin.deeds": "moderation.admin.action_forms",
    "moderation.admin.deeds:Deed": "moderation.admin.action_forms:ActionForm",
    "moderation.admin.pages:Page.deed_view": "moderation.admin.pages:Page.action_view",
    "moderation.admin.pages:Page.deeds": "moderation.admin.pages:Page.action_forms",
    "moderation.admin.pages:Page.list_deeds": "moderation.admin.pages:Page.list_action_forms",
}
