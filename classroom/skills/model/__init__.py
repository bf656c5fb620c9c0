"""The skill model: pure maths, with no Django and no I/O. See docs/skill-model.md."""
