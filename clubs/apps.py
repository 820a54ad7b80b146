"""Registers clubs with the platform, which does not know of them."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import checking, membership, recording, tonight
        from tables import audit
        from tables.players import admission, possessions
        from tables.storage import results

        results.LISTENERS.append(recording.hear)
        admission.VENUES.append(tonight.venue)
        possessions.KINDS.append(membership.places_of)
        audit.CHECKS.append(checking.faults_at)
        audit.SITE_CHECKS.append(checking.faults)
