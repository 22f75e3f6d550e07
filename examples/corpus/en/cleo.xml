<author lang="en">
	<documents>
		<document><![CDATA[Y'all, my favorite coffee shop in Austin has pumpkin muffins again 😍]]></document>
		<document><![CDATA[Calling my mom from the Target parking lot because I can't choose a color]]></document>
		<document><![CDATA[My boyfriend made tacos and I am so happy right now]]></document>
		<document><![CDATA[Spring break in Florida with my sisters can not come soon enough]]></document>
		<document><![CDATA[Finals week: four papers, zero sleep, one very cute dog]]></document>
		<document><![CDATA[Thanksgiving in Texas means pie for breakfast and I love it]]></document>
	</documents>
</author>
