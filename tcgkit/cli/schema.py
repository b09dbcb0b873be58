"""`tcgkit schema`: the JSON Schema of rulesets."""

import click

from tcgkit.outputs.rulesets import schema_text


@click.command("schema")
def command() -> None:
    """Print the JSON Schema with which editors complete and check rules and variants.

    `tcgkit new` writes it as rules.schema.json. After an upgrade, run `tcgkit schema > rules.schema.json`.
    """
    click.echo(schema_text(), nl=False)
