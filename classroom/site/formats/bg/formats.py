"""Django leaves most of these unset for Bulgarian, and so would write them the American way."""

DATE_FORMAT = "j F Y\xa0г."
DATETIME_FORMAT = "j F Y\xa0г., H:i"
YEAR_MONTH_FORMAT = "F Y\xa0г."
SHORT_DATE_FORMAT = "d.m.Y\xa0г."
SHORT_DATETIME_FORMAT = "d.m.Y\xa0г., H:i"
FIRST_DAY_OF_WEEK = 1
DATE_INPUT_FORMATS = ["%d.%m.%Y"]
DATETIME_INPUT_FORMATS = ["%d.%m.%Y %H:%M"]
