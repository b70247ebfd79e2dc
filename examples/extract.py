"""Documents to instances of a Pydantic class."""

from pydantic import BaseModel

import constrain


class Purchase(BaseModel):
    shop: str
    total: float


model = constrain.load("HuggingFaceTB/SmolLM2-135M-Instruct")
job = model.extract(Purchase, ["Shop: Nile Paper\nTotal: 129.50"], max_tokens=50)
for record in job:  # lazy, in input order
    print(record.status, record.data, record.fields["/total"].span)
print(job.report()["validity"])
