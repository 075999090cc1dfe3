swagger: "2.0"
host: shop.test:8443
basePath: /v2
schemes: [https]
consumes: [application/json]
securityDefinitions: {staff: {type: basic}, key: {type: apiKey, in: query, name: api_key}}
parameters:
  pet: {name: body, in: body, schema: {$ref: "#/definitions/Pet"}}
  id: {name: id, in: path, required: true, type: integer, enum: [7]}
responses:
  made: {description: Made, headers: {location: {type: string}}, schema: {properties: {id: {type: integer}}}}
paths:
  /pets:
    get:
      security: [{key: []}]
      parameters:
        - {name: kind, in: query, required: true, type: array, minItems: 2, items: {enum: [cat, dog]}}
        - {name: size, in: query, required: true, type: array, minItems: 2, items: {enum: [s, m]}, collectionFormat: pipes}
        - {name: tag, in: query, required: true, type: array, minItems: 2, items: {enum: [a]}, collectionFormat: multi}
    post:
      security: [{staff: []}]
      parameters: [{$ref: "#/parameters/pet"}]
      responses: {201: {$ref: "#/responses/made"}}
  /pets/{id}/name:
    parameters: [{$ref: "#/parameters/id"}]
    post:
      parameters: [{name: name, in: formData, type: string, enum: [Rex]}]
  /pets/{id}/photo:
    post:
      parameters: [{$ref: "#/parameters/id"}, {name: photo, in: formData, type: file}]
  /orders:
    post:
      consumes: [application/xml]
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/Order"}}]
definitions:
  Pet: {discriminator: kind, properties: {kind: {type: string}}}
  Cat: {allOf: [{$ref: "#/definitions/Pet"}, {properties: {lives: {type: integer, enum: [9]}}}]}
  Order: {properties: {count: {type: integer, enum: [2]}}}
