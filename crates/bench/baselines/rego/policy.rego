# Checks a name against the same pattern as `conventional`.
package policy

pattern := `^[a-zA-Z0-9]([-_a-zA-Z0-9]{0,61}[a-zA-Z0-9])?$`

violation contains {"msg": concat(" ", ["the name", name, "must match", pattern])} if {
	name := input.review.object.metadata.name
	not regex.match(pattern, name)
}
