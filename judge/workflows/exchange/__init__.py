"""Problems that come into being, arrive or leave."""
