"""Dates, in base R and lubridate."""

from tidyreg.porting.rulebook import spell

spell(
    {
        "as.Date as_date(x, format = '%Y-%m-%d')": {
            "character|factor": "pd.to_datetime({x}, format={format})",
            "date": "{x}",
        },
        "ymd(x)": {"character": "pd.to_datetime({x}, yearfirst=True)", "date": "{x}"},
        "mdy(x)": {"character": "pd.to_datetime({x}, dayfirst=False)"},
        "dmy(x)": {"character": "pd.to_datetime({x}, dayfirst=True)"},
        "year(x)": {"date": "{x:series}.dt.year"},
        "month(x)": {"date": "{x:series}.dt.month"},
        "day mday(x)": {"date": "{x:series}.dt.day"},
        "yday(x)": {"date": "{x:series}.dt.dayofyear"},
        "as.numeric as.integer(x)": {
            "series date": "({x} - pd.Timestamp(0)).dt.days",
        },
    }
)
