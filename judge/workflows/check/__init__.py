"""The gate for CI: specs, data and every kept solution."""
