import polars as pl

NEWS = pl.DataFrame(
    [
        ("2024-01-01", "Acme is reliable."),
        ("2024-01-03", "ACME's staff were not friendly."),
        ("2024-01-07 23:00", "Road Runner\nLtd is cheerful, unlike Delight Inc."),
        ("2024-01-16", "Acme had delays."),
    ],
    schema=["date", "text"],
    orient="row",
)
BRANDS = ["Acme=Road Runner Ltd", "Delight"]

FLIGHTS = pl.DataFrame(
    [
        ("2024-01-01", "Acme was friendly but cramped."),
        ("2024-01-02", "Acme was friendly."),
        ("2024-01-03", "Acme was rude."),
        ("2024-01-04", "I flew with Acme."),
        ("2024-01-05", "Zuma is cheap."),
        ("2024-01-09", "Acme was rude."),
    ],
    schema=["date", "text"],
    orient="row",
)


def dated(*texts, **columns):
    return pl.DataFrame({"date": "2024-01-01", "text": texts, **columns})


def by_brand(result, column):
    return dict(result.table.select("brand", column).rows())
