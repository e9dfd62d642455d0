"""Write the vectors of every operation."""

from quaternion_mrf.conformance.cases import VECTORS
from quaternion_mrf.conformance.operations import OPERATIONS
from scripts.vectors.storage import as_json, vectors_of

for operation in OPERATIONS.values():
    (VECTORS / f"{operation.name}.json").write_bytes(as_json(operation, vectors_of(operation)).encode())
