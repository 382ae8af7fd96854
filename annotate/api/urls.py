from rest_framework.routers import SimpleRouter

from annotate.api import labelling, people, studies

router = SimpleRouter()
router.register("studies", studies.Studies, "api-study")
router.register("studies", people.StudyPeople, "api-people")
router.register("labelling", labelling.Labelling, "api-labelling")

urlpatterns = router.urls
