"""The question banks that teachers keep: GIFT, Aiken and Moodle XML."""
