class_name Tuning
const POWER = 600
func broken(:
