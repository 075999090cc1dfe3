openapi: 3.0.0
servers: [{url: "http://shop.test/{v}", variables: {v: {default: v1}}}]
security: [{key: []}]
paths:
  /items/{id}:
    parameters: [{name: id, in: path, required: true, schema: &n {type: integer, minimum: 1, maximum: 9}}]
    put:
      parameters: [{name: q, in: query, schema: {type: string, pattern: "^[a-z]{2}$", maxLength: 4}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Item"}}}}
components:
  securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
  schemas:
    Item: {allOf: [{properties: {n: *n, tags: {type: array, items: {enum: [a, 2]}}, at: {type: string, format: date}}}]}
