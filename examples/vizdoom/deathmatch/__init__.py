"""An agent in a Doom deathmatch. Python is its eyes and hands, and the `.agent` file makes every decision."""
