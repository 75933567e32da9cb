"""The cluster's auth manager: Airflow's FAB one, held to Sourcebook's roles."""

from airflow.providers.fab.auth_manager import fab_auth_manager

from sourcebook.orchestration.dag_access import HeldToRoles


class FabAuthManager(HeldToRoles, fab_auth_manager.FabAuthManager):
    """Airflow knows FAB by this name."""
