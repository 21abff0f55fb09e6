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


def dated(*texts, **columns):
    return pl.DataFrame({"date": "2024-01-01", "text": texts, **columns})


def by_brand(result, column):
    return dict(result.table.select("brand", column).rows())
