"""Alembic runs this file, inside the transaction that `bot.store.migrate` opened."""

from alembic import context

if hasattr(context, "config"):
    context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
    context.run_migrations()
