"""The `club` commands."""

import typer

from albert_client.cli.clubs import founding, members, schedule, seasons, visiting

commands = typer.Typer(name="club", help="Found, read and run a club. 'join' joins one.", no_args_is_help=True)
for subject in (visiting, founding, members, schedule, seasons):
    commands.add_typer(subject.commands)
