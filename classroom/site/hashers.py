"""Password hashing that a room full of sign-ins can afford."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class ClassroomArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB; Django's 100 MiB and 8 lanes stall a two-core laptop."""

    time_cost = 2
    memory_cost = 19 * 1024
    parallelism = 1
