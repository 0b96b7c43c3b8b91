"""The numbers that a house rule can change."""

from tussle.engine.api import named_figures

FIGURES = (
    named_figures({"grapple": {"dc_base": 8}, "shove": {"dc_base": 8}}, least=0, most=30)
    | named_figures({"grapple": {"sizes_larger": 1}, "shove": {"sizes_larger": 1}}, least=0, most=5)
    | named_figures({"shove": {"feet": 5}}, least=1, most=500)
    | named_figures({"drag": {"sizes_smaller": 2}}, least=0, most=6)
    | named_figures({"drag": {"extra_feet": 1}, "prone": {"extra_feet": 1}}, least=0, most=10)
    | named_figures({"stand": {"percent_of_speed": 50}}, least=0, most=100)
    | named_figures({"attack": {"critical_from": 20}}, least=2, most=20)
)
