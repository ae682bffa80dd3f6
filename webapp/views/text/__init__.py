"""Every sentence, whole and marked for gettext. It needs neither Flask nor a database."""
