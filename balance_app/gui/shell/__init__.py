"""The main window around the tabs: its menus, files and appearance."""
