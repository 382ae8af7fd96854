from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("annotate", "0003_date_the_locks")]

    operations = [migrations.RemoveField(model_name="card", name="is_locked")]
