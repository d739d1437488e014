"""Named structures, by the kind of value that they fit."""
