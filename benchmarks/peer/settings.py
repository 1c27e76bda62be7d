"""The oTree project that `benchmarks.versus_otree` copies to a temporary folder and serves."""

SESSION_CONFIGS = [{"name": "dice", "app_sequence": ["dice"], "num_demo_participants": 1}]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 1.0, "participation_fee": 0.0}
LANGUAGE_CODE = "en"
REAL_WORLD_CURRENCY_CODE = "USD"
USE_POINTS = True
SECRET_KEY = "only for the benchmark"
