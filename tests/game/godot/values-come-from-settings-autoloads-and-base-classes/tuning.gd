extends Node
const BOOST = 1.25
